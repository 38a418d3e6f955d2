"""Whether the server is up, and can reach its database."""

from fastapi import APIRouter
from sqlalchemy import select

from holosign.server.services import AppServices
from holosign.tutor.tables import Learner

router = APIRouter(prefix="/api")


@router.get("/health")
def health(services: AppServices) -> dict[str, str]:
    with services.database.reading() as session:
        session.scalar(select(Learner.id).limit(1))
    return {"status": "ok", "name": "holosign"}
