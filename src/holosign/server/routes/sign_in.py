"""Signing in, joining the class, and signing out."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import StringConstraints

from holosign.server.gate import ClassGate, SignInGate
from holosign.server.refusals import RefusedError
from holosign.server.services import CurrentCaller
from holosign.server.wire import ShortText, Wire
from holosign.tutor.classroom.accounts import JoiningStoppedError, NameTakenError

router = APIRouter(prefix="/api")

Password = Annotated[str, StringConstraints(max_length=1000)]


class TeacherSignIn(Wire):
    password: Password
    setup_key: ShortText | None = None
    """With the key that the server printed, this becomes the password."""


class Joining(Wire):
    code: ShortText
    name: ShortText


class PersonalCode(Wire):
    code: ShortText


@router.post("/sign-in/teacher", status_code=204)
def sign_in_teacher(body: TeacherSignIn, gate: ClassGate, request: Request, response: Response) -> None:
    with gate.passwords.guess(_address(request)):
        if body.setup_key is not None:
            token = gate.accounts.set_up(body.setup_key, body.password)
        elif gate.accounts.has_password():
            token = gate.accounts.sign_in_teacher(body.password)
        else:
            message = "No password is set yet. Open the teacher's link that holosign serve printed."
            raise RefusedError(409, message, "no-password")
    _switch_to(token, gate, request, response)


@router.post("/sign-in/join")
def join_class(body: Joining, gate: ClassGate, request: Request, response: Response) -> PersonalCode:
    try:
        with gate.codes.guess(_address(request)):
            token, code = gate.accounts.join(body.code, body.name)
    except NameTakenError as error:
        raise RefusedError(409, str(error), "learner-name-taken") from None
    except JoiningStoppedError as error:
        raise RefusedError(423, str(error), "joining-stopped") from None
    _switch_to(token, gate, request, response)
    return PersonalCode(code=code)


@router.post("/sign-in/learner", status_code=204)
def sign_in_learner(body: PersonalCode, gate: ClassGate, request: Request, response: Response) -> None:
    with gate.codes.guess(_address(request)):
        token = gate.accounts.sign_in_learner(body.code)
    _switch_to(token, gate, request, response)


@router.post("/sign-out", status_code=204)
def sign_out(_: CurrentCaller, gate: ClassGate, request: Request, response: Response) -> None:
    _switch_to("", gate, request, response)


@router.post("/me/code")
def renew_my_code(caller: CurrentCaller, gate: ClassGate, request: Request) -> PersonalCode:
    """Signs this learner out of their other devices."""
    return PersonalCode(code=gate.accounts.renew_code(caller.learner, gate.token(request)))


def _switch_to(token: str, gate: SignInGate, request: Request, response: Response) -> None:
    if earlier := gate.token(request):
        gate.accounts.sign_out(earlier)
    gate.hand_over(response, token)


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
