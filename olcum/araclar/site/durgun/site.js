// Dizin sade harflerle kuruldu (eklenti.py); sorgu da öyle yapılır: İŞÇİ, işçi ve isci aynıdır.
document.addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return;
  const ara = Search.query;
  Search.query = (sorgu) =>
    ara(sorgu.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("ı", "i").toLowerCase());
});
