"""The tables of a class. A change here needs a migration in ../migrations/versions."""

import secrets
from datetime import date, datetime

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from holosign.tutor.tables import Base, UtcTime, now

THE_CLASS = 1


class Classroom(Base):
    """One row, which the migration adds."""

    __tablename__ = "classroom"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    password_hash: Mapped[str | None]
    setup_digest: Mapped[str | None]
    """Of the one-time key with which the teacher chooses her password."""
    join_code: Mapped[str | None]
    """None while nobody new may join."""


class Member(Base):
    """A learner who joined the class."""

    __tablename__ = "members"

    learner_id: Mapped[str] = mapped_column(ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True)
    name_key: Mapped[str] = mapped_column(unique=True)
    """The folded name, so that the teacher never sees two alike."""
    code_digest: Mapped[str] = mapped_column(String(64), unique=True)
    """Of the personal code that signs them in on any device."""


class Login(Base):
    """One signed-in browser."""

    __tablename__ = "logins"

    token_digest: Mapped[str] = mapped_column(String(64), primary_key=True)
    learner_id: Mapped[str] = mapped_column(ForeignKey("learners.id", ondelete="CASCADE"), index=True)
    expires_at: Mapped[datetime] = mapped_column(UtcTime)


class Assignment(Base):
    __tablename__ = "assignments"

    id: Mapped[str] = mapped_column(String(32), primary_key=True, default=lambda: secrets.token_hex(16))
    course: Mapped[str]
    """The course's id."""
    lesson: Mapped[str | None]
    """A lesson's id, or None for the whole course."""
    due: Mapped[date | None]
    at: Mapped[datetime] = mapped_column(UtcTime, default=now)
