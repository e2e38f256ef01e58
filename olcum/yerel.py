"""Türkçe yerel ayarın Python'un sqlite3 modülünde yol açtığı bir hatayı savuşturur."""

import locale


def harf_kuralini_sabitle() -> None:
    """Türkçe yerelde C kitaplığı I'yı i yapmaz; Python 3.11 ve 3.12 de "INSERT"ü tanıyamaz.

    O zaman `rowcount` −1 kalır ve örtük işlem başlamaz. Öğrencinin yazdığı SQL de etkilendiği
    için çare tek tek sorgularda değil, burada. Yalnız harf sınıflaması değişir.
    """
    if locale.setlocale(locale.LC_CTYPE).lower().startswith(("tr", "turkish", "az")):
        try:
            locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
        except locale.Error:
            locale.setlocale(locale.LC_CTYPE, "C")
