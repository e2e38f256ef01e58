"""`olcum` komutunun içi. Aletler bunu içe aktarmaz; buradaki adlar herkese açık değildir."""


class CagriHatasi(Exception):
    """Yanlış bir çağrı: tek satırla bildirilir ve çıkış kodu 2 olur."""
