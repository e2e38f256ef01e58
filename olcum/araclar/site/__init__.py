"""`olcum site`: çalıştırılmış defterlerden, Sphinx ile, ağsız açılan durağan sayfalar."""
