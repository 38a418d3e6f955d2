"""Several classes with rosters, tests, and attempts that the teacher reviews."""

from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    _add_classes()
    with op.batch_alter_table("members") as members:
        members.add_column(sa.Column("roster_key", sa.String))
        members.add_column(_flag("allows_takes"))
        members.drop_constraint("uq_members_name_key", type_="unique")
        members.create_unique_constraint("uq_members_class_id", ["class_id", "name_key"])
    op.add_column("assignments", sa.Column("zone", sa.String, nullable=False, server_default="UTC"))
    op.add_column("assignments", sa.Column("tries", sa.Integer))
    op.add_column("assignments", _flag("withdrawn"))
    op.create_table(
        "erasures",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("class_id", sa.String(32), sa.ForeignKey("classes.id", ondelete="CASCADE"), nullable=False),
        sa.Column("roster_key", sa.String),
    )
    op.create_table(
        "handed_in",
        sa.Column("learner_id", sa.String(32), sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("clip", sa.LargeBinary, nullable=False),
    )
    op.add_column("attempts", sa.Column("assignment", sa.String(32)))
    op.add_column("attempts", _flag("requested"))
    op.add_column("attempts", sa.Column("first_verdict", sa.String))
    op.add_column("attempts", sa.Column("comment", sa.String))
    op.create_index("ix_attempts_assignment", "attempts", ["assignment"])
    # Until this revision "I was right" counted for assignments, and what was earned stays earned.
    op.execute("UPDATE attempts SET credited = overruled WHERE overruled")


def _add_classes() -> None:
    """The one class that there was becomes the first, with its code, members and assignments."""
    classes = op.create_table(
        "classes",
        sa.Column("id", sa.String(32), primary_key=True),
        sa.Column("at", sa.DateTime, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("join_code", sa.String),
        sa.Column("joining", sa.Boolean, nullable=False),
        sa.Column("roster", sa.JSON),
    )
    code, at = op.get_bind().scalar(sa.text("SELECT join_code FROM classroom")), datetime.now(UTC).replace(tzinfo=None)
    op.bulk_insert(classes, [{"id": "first", "at": at, "name": "", "join_code": code, "joining": code is not None}])
    with op.batch_alter_table("classroom") as classroom:
        classroom.drop_column("join_code")
    op.rename_table("classroom", "teacher")
    for name in ("members", "assignments"):
        op.add_column(name, sa.Column("class_id", sa.String(32), nullable=False, server_default="first"))
        with op.batch_alter_table(name) as table:
            table.alter_column("class_id", server_default=None)
            table.create_foreign_key(f"fk_{name}_class_id", "classes", ["class_id"], ["id"], ondelete="CASCADE")


def _flag(name: str) -> sa.Column[Any]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())
