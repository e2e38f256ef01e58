-- Derslerin ortak örneği: şubeleri olan bir halk kütüphanesi.
CREATE TABLE sube (
    sube_id INTEGER PRIMARY KEY,
    ad      TEXT NOT NULL,
    sehir   TEXT NOT NULL
);

CREATE TABLE kitap (
    kitap_id   INTEGER PRIMARY KEY,
    baslik     TEXT NOT NULL,
    yazar      TEXT NOT NULL,
    basim_yili INTEGER,
    sube_id    INTEGER NOT NULL REFERENCES sube,
    rafta      INTEGER NOT NULL DEFAULT 3  -- ödünç verilebilecek kopya sayısı
);
CREATE INDEX kitap_sube ON kitap (sube_id);

CREATE TABLE uye (
    uye_id INTEGER PRIMARY KEY,
    ad     TEXT NOT NULL
);

CREATE TABLE odunc (
    odunc_id    INTEGER PRIMARY KEY,
    kitap_id    INTEGER NOT NULL REFERENCES kitap,
    uye_id      INTEGER NOT NULL REFERENCES uye,
    iade_tarihi TEXT  -- kitap üyedeyken boş
);
-- kitap_id bilerek dizinsiz: 1. ders bu dizini önbellekle karşılaştırır.
CREATE INDEX odunc_uye ON odunc (uye_id);
