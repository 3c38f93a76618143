"""What visitors to /play may use. A whole school may have one address. A rate is (at once, a second)."""

from cryptogames.classroom.limits import FEW_SOCKETS

MOST_VISITS = 60 if FEW_SOCKETS else 2_000  # open sockets, on one server
MOST_HELD = 40_000_000  # bytes of games, as they are saved, on one server

# For each address.
MOST_VISITS_EACH = 60 if FEW_SOCKETS else 600
MOST_HELD_EACH = 12_000_000
MOST_JOBS_EACH = 600  # that wait for the worker
SECONDS_EACH = (8.0, 0.5)  # of the server's own time

# For each visit. Beyond a rate, its messages wait.
MESSAGE_BYTES = 1_600_000
MESSAGES = (60, 30.0)
PINGS = (10, 1.0)  # beyond this, it is cut off
SECONDS = (1.5, 0.1)
MOST_JOBS = 12
MOST_SAVED_MOVES = 10_000

LONGEST_TASK = 0.5  # seconds for one message or one timer, after which the visit is ended
LONGEST_JOB = 20  # seconds in the worker
BRIEF_TASK = 0.05  # everyone feels the seconds beyond this, so each counts as many
DEARER = 10
