from tests.classroom.conftest import school

__all__ = ["school"]
