import sys

from greenway.cli import main

sys.exit(main())
