"""The class, its members, their sign-ins and assignments."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    classroom = op.create_table(
        "classroom",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("password_hash", sa.String),
        sa.Column("setup_digest", sa.String),
        sa.Column("join_code", sa.String),
    )
    op.bulk_insert(classroom, [{"id": 1}])
    op.create_table(
        "members",
        sa.Column("learner_id", sa.String(32), sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name_key", sa.String, nullable=False, unique=True),
        sa.Column("code_digest", sa.String(64), nullable=False, unique=True),
    )
    op.create_table(
        "logins",
        sa.Column("token_digest", sa.String(64), primary_key=True),
        sa.Column("learner_id", sa.String(32), sa.ForeignKey("learners.id", ondelete="CASCADE"), nullable=False),
        sa.Column("expires_at", sa.DateTime, nullable=False),
    )
    op.create_index("ix_logins_learner_id", "logins", ["learner_id"])
    op.create_table(
        "assignments",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("course", sa.String, nullable=False),
        sa.Column("lesson", sa.String),
        sa.Column("due", sa.Date),
        sa.Column("at", sa.DateTime, nullable=False),
    )
