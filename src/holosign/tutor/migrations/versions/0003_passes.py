"""Only `right` passes, a copy no longer makes a sign learned, and an attempt may name the sign that it was instead."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("instead", sa.String))
    for flag in ("credited", "before_lessons"):
        op.add_column("attempts", sa.Column(flag, sa.Boolean, nullable=False, server_default=sa.false()))
    # Until this revision `almost` passed and a copy counted as learned. What was earned stays earned.
    attempts = sa.table("attempts", sa.column("verdict"), sa.column("credited"), sa.column("before_lessons"))
    op.execute(attempts.update().values(before_lessons=sa.true()))
    op.execute(attempts.update().where(attempts.c.verdict == "almost").values(credited=sa.true()))
