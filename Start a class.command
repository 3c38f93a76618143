#!/bin/sh
# Double-click this on macOS to open the app to the local network. Closing its window stops the app.
cd "$(dirname "$0")" || exit 1
for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c "import sys; sys.exit(sys.version_info < (3, 11))" 2>/dev/null; then
    exec "$python" run.py --lan "$@"
  fi
done
echo "cryptogames needs Python 3.11 or later. Install it from https://www.python.org/downloads/ and try again."
exit 1
