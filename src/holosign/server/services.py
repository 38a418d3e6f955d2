"""What a route is given: the server's shared parts, and who is calling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from fastapi.requests import HTTPConnection

from holosign.courses import Library
from holosign.server.refusals import RefusedError
from holosign.tutor.database import Database
from holosign.tutor.tables import LOCAL_LEARNER


@dataclass(frozen=True)
class Caller:
    learner: str
    """The id of a row in `learners`. A teacher has one too, for her own practice."""
    teacher: bool


Gate = Callable[[HTTPConnection], Caller | None]
"""Says who a request or WebSocket comes from, or None for a stranger. It runs in a thread, so it may query."""


@dataclass(frozen=True)
class Services:
    library: Library
    database: Database
    gate: Gate | None = None
    """None for one person on their own computer: there is no sign-in, and only loopback is answered."""


async def services(connection: HTTPConnection) -> Services:
    found: Services = connection.app.state.services
    return found


AppServices = Annotated[Services, Depends(services)]


def identify(connection: HTTPConnection, services: AppServices) -> Caller | None:
    return services.gate(connection) if services.gate else Caller(LOCAL_LEARNER, teacher=True)


MaybeCaller = Annotated[Caller | None, Depends(identify)]


async def signed_in(caller: MaybeCaller) -> Caller:
    if caller is None:
        raise RefusedError(401, "Please sign in.", "signed-out")
    return caller


CurrentCaller = Annotated[Caller, Depends(signed_in)]


async def teacher(caller: CurrentCaller) -> Caller:
    if not caller.teacher:
        raise RefusedError(403, "Only the teacher may do this.", "teacher-only")
    return caller


Teacher = Annotated[Caller, Depends(teacher)]
