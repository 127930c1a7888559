import sys

from sprawl._play.command import main

sys.exit(main(sys.argv[1:]))
