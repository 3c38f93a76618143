"""What a column's heading means, in English and Spanish. Headings are compared `folded`."""

from enum import Enum, auto

from cryptogames.class_lists.names import folded


class Kind(Enum):
    GIVEN = auto()
    FAMILY = auto()
    SECOND_FAMILY = auto()
    NAME = auto()  # the given name beside a family name, and otherwise the whole name
    WHOLE = auto()
    FAMILY_FIRST = auto()
    ID = auto()
    EMAIL = auto()
    USERNAME = auto()
    ROLE = auto()
    STATUS = auto()


NAMING = (Kind.GIVEN, Kind.FAMILY, Kind.NAME, Kind.WHOLE, Kind.FAMILY_FIRST)
# Of two columns of ids, the one whose heading comes first here is taken.
_HEADINGS = {
    Kind.GIVEN: """first name, first names, first, given name, given names, forename, forenames, fname,
        student first name, students first name, legal first name, nombre de pila, primer nombre""",
    Kind.FAMILY: """last name, last names, last, family name, surname, surnames, lname, student last name,
        students last name, student surname, legal last name, legal surname, apellido, apellidos,
        primer apellido, apellido 1, 1er apellido, apellido paterno, apellidos del alumno""",
    Kind.SECOND_FAMILY: "second surname, segundo apellido, apellido 2, 2o apellido, apellido materno",
    Kind.NAME: "name, names, nombre, nombres, nombre del alumno, nombre del alumno a, nombre del estudiante",
    Kind.WHOLE: """full name, student, students, student name, students name, student names, display name,
        student full name, name of student, pupil, pupils, pupil name, learner, learner name, your name,
        first and last name, first name last name, first name surname, what is your name, nombre completo,
        nombre y apellidos, nombre y apellido, nombres y apellidos, alumno, alumna, alumnos, alumnas,
        alumno a, alumnos as, alumnado, estudiante, estudiantes""",
    Kind.FAMILY_FIRST: """last first, last name first name, surname first name, sortable name,
        name last first, apellidos y nombre, apellidos y nombres, apellido y nombre, apellidos nombre""",
    Kind.ID: """sis user id, unique user id, student id, student number, student no, id number, identifier,
        sis id, pupil id, admission number, nia, nie, numero de id, id de usuario unico, id unico de usuario,
        id del estudiante, id del alumno, matricula, numero de matricula, expediente, no expediente,
        numero de expediente, identificador, codigo, user id, sourced id, id""",
    Kind.EMAIL: """email, email address, student email, correo, correo electronico, direccion de correo,
        direccion de correo electronico, direccion email""",
    Kind.USERNAME: "username, login, nombre de usuario, usuario",
    Kind.ROLE: "role, roles, user type, rol, perfil, tipo de usuario",
    Kind.STATUS: "status, enabled user, estado",
}


def squashed(heading: str) -> str:
    """The same for "First name", "first_name" and "FirstName"."""
    return folded(heading).replace(" ", "")


_KINDS = {squashed(heading): kind for kind, listed in _HEADINGS.items() for heading in listed.split(",")}
_RANKS = {heading: rank for rank, heading in enumerate(_KINDS)}


def kind_of(heading: str) -> Kind | None:
    return _KINDS.get(squashed(heading))


def columns_of(headings: list[str], *kinds: Kind) -> list[int]:
    """The columns of these kinds, the likeliest first."""
    found = [column for column, heading in enumerate(headings) if kind_of(heading) in kinds]
    return sorted(found, key=lambda column: _RANKS[squashed(headings[column])])


def column_called(headings: list[str], *names: str) -> int | None:
    wanted = set(map(squashed, names))
    return next((column for column, heading in enumerate(headings) if squashed(heading) in wanted), None)
