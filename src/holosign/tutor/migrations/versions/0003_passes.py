"""Only `right` passes, and an attempt may name the sign that it was instead."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("attempts", sa.Column("instead", sa.String))
    op.add_column("attempts", sa.Column("credited", sa.Boolean, nullable=False, server_default=sa.false()))
    # Until this revision `almost` passed, and what was earned stays earned.
    attempts = sa.table("attempts", sa.column("verdict"), sa.column("credited"))
    op.execute(attempts.update().where(attempts.c.verdict == "almost").values(credited=sa.true()))
