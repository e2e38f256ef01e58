// Dizin sade harflerle kuruldu (eklenti.py); sorgu da öyle yapılır: İŞÇİ, işçi ve isci aynıdır.
document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const sade = (metin) =>
    metin.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ı", "i").toLowerCase();
  const ara = Search.query;
  Search.query = (sorgu) => {
    // Aranan söz dersin adında geçiyorsa o ders başa gelir.
    Scorer.score = ([, baslik, , , puan]) => puan + 50 * sade(baslik).includes(sade(sorgu));
    ara(sade(sorgu));
  };
  // Sphinx'in Türkçe çoğul kuralı bu iletide betik hatası veriyor.
  Documentation.ngettext = (_tekil, _cogul, adet) => `${adet} sayfa bulundu.`;
});
