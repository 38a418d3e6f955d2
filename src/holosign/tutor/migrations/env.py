"""Alembic runs this with the connection that `Database` opened."""

from alembic import context

from holosign.tutor.classroom.tables import SchoolClass

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SchoolClass.metadata,  # the one that all tables share
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
