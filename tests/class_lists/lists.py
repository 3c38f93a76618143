"""One made-up class, in each layout that is read."""

from cryptogames.class_lists.model import ClassList
from cryptogames.class_lists.reading import understand

NAMES = ["Hazel Fir", "Tomás Olmo Sauce", "Hazel Fir"]
IDS = ["0071", "0820", "9003"]
NO_IDS = [None, None, None]

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Integration ID,Section,Notes,Quiz (77),Final Score
    Points Possible,,,,,,,5.00,(read only)
"Fir, Hazel",11,0071,hfir,,B,shy,4.25,85
"Olmo Sauce, Tomás",12,0820,tolmo,,B,,4.25,85
"Fir, Hazel",13,9003,hfir2,,B,,,
"Student, Test",14,,ab12,,B,,,
"""
CANVAS_SPLIT = """LastName,FirstName,ID,Section,Quiz (77)
Points Possible,,,,5
Fir,Hazel,0071,B,4.25
Olmo Sauce,Tomás,0820,B,
Fir,Hazel,9003,B,
"""
MOODLE = """First name,Last name,ID number,Email address,Course total (Real)
Hazel,Fir,0071,hf@example.org,4.25
Tomás,Olmo Sauce,0820,to@example.org,-
Hazel,Fir,9003,hf2@example.org,-
"""
MOODLE_SPANISH = """Nombre,Apellido(s),Número de ID,Institución,Departamento,Dirección de correo
Hazel,Fir,0071,,,hf@example.org
Tomás,Olmo Sauce,0820,,,to@example.org
Hazel,Fir,9003,,,hf2@example.org
"""
WORKSHEET = """Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Hazel Fir,4.25,20.00,"Monday, 2 March 2026, 9:00 AM",shy
Participant 2,Tomás Olmo Sauce,,20.00,-,
Participant 3,Hazel Fir,,20.00,-,
"""
WORKSHEET_SPANISH = """Identificador,Nombre completo,Calificación,Calificación máxima,\
Última modificación (calificación)
Participante1,Hazel Fir,,"10,00",-
Participante2,Tomás Olmo Sauce,,"10,00",-
Participante3,Hazel Fir,,"10,00",-
"""
SCHOOLOGY = """Last Name,First Name,Unique User ID,Quiz
Fir,Hazel,0071,4.25
Olmo Sauce,Tomás,0820,
Fir,Hazel,9003,
"""
CLASSROOM = """Last Name,First Name,Email Address,Quiz
Date,,,2 March
Points,,,5
Fir,Hazel,hf@example.org,4.25
Olmo Sauce,Tomás,to@example.org,
Fir,Hazel,hf2@example.org,
"""
FORM = """Id,Hora de inicio,Correo electrónico,Nombre
4,9:00,hf@example.org,Hazel Fir
5,9:01,to@example.org,Tomás Olmo Sauce
7,9:02,hf2@example.org,Hazel Fir
8,9:03,HF@example.org,hazel fir
"""
ONEROSTER = """sourcedId,status,role,givenName,familyName,identifier,password
a,active,student,Hazel,Fir,0071,secret
b,active,teacher,Rowan,Yew,T1,secret
c,active,student,Tomás,Olmo Sauce,0820,secret
d,tobedeleted,student,Bay,Elm,0555,secret
e,active,student,Hazel,Fir,9003,secret
"""
SPANISH = """Lista de 2.º B;;;;
;;;;
Nº;Primer apellido;Segundo apellido;Nombre;NIA
1;Fir;;Hazel;0071
2;Olmo;Sauce;Tomás;0820
3;Fir;;Hazel;9003
Total: 3;;;;
"""
TYPED = "Room 12, Tuesdays\n\n1. Hazel  Fir\n2) Tomás Olmo Sauce <to@example.org>\n\n- Hazel Fir\n"

LAYOUTS = {
    "canvas": (CANVAS, "Canvas", IDS),
    "canvas with two name columns": (CANVAS_SPLIT, "Canvas", IDS),
    "moodle": (MOODLE, "Moodle", IDS),
    "moodle in spanish": (MOODLE_SPANISH, "Moodle", IDS),
    "worksheet": (WORKSHEET, "Moodle", [f"Participant {n}" for n in (1, 2, 3)]),
    "worksheet in spanish": (WORKSHEET_SPANISH, "Moodle", [f"Participante{n}" for n in (1, 2, 3)]),
    "schoology": (SCHOOLOGY, "Schoology", IDS),
    "classroom": (CLASSROOM, "", NO_IDS),
    "form": (FORM, "", NO_IDS),
    "oneroster": (ONEROSTER, "", IDS),
    "spanish excel": (SPANISH, "", IDS),
    "typed": (TYPED, "", NO_IDS),
}


def read(data, **answers):
    result = understand(data, answers)
    assert isinstance(result, ClassList), result
    return result


def names(data, **answers):
    return [student.name for student in read(data, **answers).students]
