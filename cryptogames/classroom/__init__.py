"""Rooms in which a class plays on its own phones: no kernel, no account, one socket each.

A `Room` holds students, games and each student's work in each lesson; the `Store` keeps all three.
`StudentConnection` and `TeacherConnection` turn messages into actions and send back states, and `handlers`
puts them on the web.
"""
