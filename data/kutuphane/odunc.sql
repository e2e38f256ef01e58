-- 4 şube, 300 kitap, 200 üye ve beşte biri henüz iade edilmemiş 4000 ödünç.
INSERT INTO sube (sube_id, ad, sehir) VALUES
    (1, 'Merkez', 'Ankara'),
    (2, 'Bahçelievler', 'Ankara'),
    (3, 'Kadıköy', 'İstanbul'),
    (4, 'Konak', 'İzmir');

CREATE TEMP TABLE sira AS
    WITH RECURSIVE say(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM say LIMIT 4000)
    SELECT i FROM say;

INSERT INTO kitap (kitap_id, baslik, yazar, basim_yili, sube_id)
    SELECT i, printf('Kitap %d', i), printf('Yazar %d', 1 + i % 40), 1950 + i % 70, 1 + i % 4
    FROM sira WHERE i <= 300;

INSERT INTO uye (uye_id, ad)
    SELECT i, printf('Üye %d', i) FROM sira WHERE i <= 200;

INSERT INTO odunc (odunc_id, kitap_id, uye_id, iade_tarihi)
    SELECT i, 1 + i % 300, 1 + i % 200, CASE WHEN i % 5 THEN '2025-12-31' END FROM sira;
