"""Learners, their attempts, replays and survey answers."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    learners = op.create_table(
        "learners",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("created_at", sa.DateTime, nullable=False),
    )
    op.bulk_insert(learners, [{"id": "local", "name": "", "created_at": datetime.now(UTC).replace(tzinfo=None)}])
    op.create_table(
        "attempts",
        *_of_learner(),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("course", sa.String, nullable=False),
        sa.Column("sign", sa.String, nullable=False),
        sa.Column("mode", sa.String, nullable=False),
        sa.Column("verdict", sa.String, nullable=False),
        sa.Column("score", sa.Double, nullable=False),
        sa.Column("hints", sa.JSON, nullable=False),
        sa.Column("overruled", sa.Boolean, nullable=False),
    )
    op.create_index("ix_attempts_course", "attempts", ["course", "learner_id"])
    op.create_table(
        "replays",
        *_of_learner(),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("clip", sa.LargeBinary, nullable=False),
        sa.Column("model", sa.LargeBinary),
    )
    op.create_table("survey_responses", *_of_learner(), sa.Column("answers", sa.JSON, nullable=False))


def _of_learner() -> list[sa.Column[Any]]:
    return [
        sa.Column("learner_id", sa.String(32), sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
    ]
