"""The teacher's view of her class."""

from datetime import datetime

from fastapi import APIRouter, Depends, Response

from holosign.recognition.hints import hint_text
from holosign.recognition.results import Aspect
from holosign.server.downloads import attachment
from holosign.server.gate import ClassGate
from holosign.server.routes.sign_in import PersonalCode
from holosign.server.services import AppServices, teacher
from holosign.server.wire import Language, Wire
from holosign.tutor.classroom import reports

router = APIRouter(prefix="/api/classroom", dependencies=[Depends(teacher)])


class Invitation(Wire):
    code: str
    link: str
    qr: str
    """The link as a picture, in a data URL."""


class MemberView(Wire):
    id: str
    name: str


class ClassView(Wire):
    address: str
    invitation: Invitation | None
    """None while nobody new may join."""
    members: list[MemberView]
    active_course: str | None
    """The course that a member practised last."""


class JoiningChange(Wire):
    allowed: bool


class FaultView(Wire):
    aspect: Aspect
    text: str


class ReportRow(Wire):
    learner: str
    sign: str
    sign_name: str
    attempts: int
    right: int
    overruled: int
    struggling: bool
    fault: FaultView | None
    last_attempt: datetime


@router.get("")
def show_class(gate: ClassGate, services: AppServices) -> ClassView:
    import segno

    invitation = None
    if code := gate.accounts.join_code():
        link = gate.join_link(code)
        invitation = Invitation(code=code, link=link, qr=segno.make_qr(link).svg_data_uri(light="#fff", omitsize=True))
    return ClassView(
        address=gate.address,
        invitation=invitation,
        members=[MemberView.model_validate(member) for member in gate.accounts.members()],
        active_course=reports.active_course(services.database, services.library),
    )


@router.put("/joining", status_code=204)
def change_joining(body: JoiningChange, gate: ClassGate) -> None:
    """Makes a new join code, or none."""
    gate.accounts.set_joining(body.allowed)


@router.post("/members/{member}/code")
def renew_code(member: str, gate: ClassGate) -> PersonalCode:
    return PersonalCode(code=gate.accounts.renew_code(member))


@router.delete("/members/{member}", status_code=204)
def remove_member(member: str, gate: ClassGate) -> None:
    gate.accounts.remove(member)


@router.get("/reports/{course}")
def show_report(course: str, services: AppServices, language: Language = "en") -> list[ReportRow]:
    return [
        ReportRow(
            learner=row.learner,
            sign=row.sign.id,
            sign_name=row.sign.name,
            attempts=row.outcomes.total(),
            right=row.outcomes["right"],
            overruled=row.overruled,
            struggling=row.struggling,
            fault=FaultView(aspect=row.fault.aspect, text=hint_text(row.fault.code, row.fault.hand, language))
            if row.fault
            else None,
            last_attempt=row.last_attempt,
        )
        for row in reports.standings(services.database, services.library.open(course))
    ]


@router.get("/reports/{course}/csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export_report(course: str, services: AppServices, language: Language = "en") -> Response:
    opened = services.library.open(course)
    content = reports.as_csv(opened, reports.standings(services.database, opened), language)
    return Response(content, media_type="text/csv", headers=attachment(f"{opened.name}-results.csv"))
