"""`python -m olcum`, `olcum` komutuyla aynı işi görür."""

from olcum.araclar.komut import main

raise SystemExit(main())
