-- 3 şube ve her birinden rafta üç kopya bulunan 60 kitap.
INSERT INTO sube (sube_id, ad, sehir) VALUES
    (1, 'Merkez', 'Ankara'),
    (2, 'Bahçelievler', 'Ankara'),
    (3, 'Kadıköy', 'İstanbul');

WITH RECURSIVE say(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM say LIMIT 60)
INSERT INTO kitap (kitap_id, baslik, yazar, sube_id)
    SELECT i, printf('Kitap %d', i), printf('Yazar %d', 1 + i % 10), 1 + i % 3 FROM say;
