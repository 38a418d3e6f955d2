"""A learner's answers to the usability survey."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from holosign.server.services import AppServices, CurrentCaller
from holosign.server.wire import Wire
from holosign.tutor.survey import HIGHEST, ITEMS, LOWEST
from holosign.tutor.tables import SurveyResponse, now

router = APIRouter(prefix="/api")


class SurveyAnswers(Wire):
    answers: list[Annotated[int, Field(ge=LOWEST, le=HIGHEST)]] = Field(min_length=len(ITEMS), max_length=len(ITEMS))


@router.put("/survey", status_code=204)
def answer_survey(body: SurveyAnswers, caller: CurrentCaller, services: AppServices) -> None:
    """Each learner counts once: a second response replaces the first."""
    with services.database.writing() as session:
        session.merge(SurveyResponse(learner_id=caller.learner, answers=body.answers, at=now()))
