-- 3 şubeye dağılmış 7 kitap. Sonuncunun başlığındaki iki nokta, 4. dersin anahtarlarını sınar.
INSERT INTO sube (sube_id, ad, sehir) VALUES
    (1, 'Merkez', 'Ankara'),
    (2, 'Bahçelievler', 'Ankara'),
    (3, 'Kadıköy', 'İstanbul');

INSERT INTO kitap (kitap_id, sube_id, basim_yili, baslik, yazar) VALUES
    (1, 1, 1995, 'Körlük', 'José Saramago'),
    (2, 1, 1972, 'Tutunamayanlar', 'Oğuz Atay'),
    (3, 2, 1975, 'Kum Kitabı', 'Jorge Luis Borges'),
    (4, 2, 1932, 'Yaban', 'Yakup Kadri'),
    (5, 3, 1983, 'Sessiz Ev', 'Orhan Pamuk'),
    (6, 3, 1973, 'Anayurt Oteli', 'Yusuf Atılgan'),
    (7, 1, 2010, 'Kum: Borges Seçkisi', 'Derleme');
