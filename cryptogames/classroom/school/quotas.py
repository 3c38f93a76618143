"""What one teacher or one visitor may use of a shared server. A whole school may have one address."""

MOST_TEACHERS = 500
LONGEST_NAME = 60
INVITATION_DAYS = 7  # for which the link from the owner works
DEVICE_DAYS = 120  # a device that goes unused for this long is signed out

# For each teacher.
MOST_DEVICES = 20  # the one unused for longest makes way
MOST_LINKS = 20  # that wait to be opened; the oldest makes way
MOST_DASHBOARDS = 20  # open at once
MOST_STUDENTS_AT_ONCE = 400
ROOMY_BYTES = 200_000_000  # beyond this, nothing new is begun
MOST_BYTES = 250_000_000  # beyond this, nothing more is written

# For each address. A rate is (at once, a second).
MOST_CONNECTIONS = 3_000
MOST_JOINING = 250  # sockets that have not yet joined; the oldest makes way
REQUESTS = (6_000, 50.0)
MOST_VISITORS = 10_000  # whose requests are counted

# For the whole server.
PRICE_DOWNLOADS = (2, 1 / 600)
