"""Alembic runs this with the connection that `Database` opened."""

from alembic import context

from holosign.tutor.tables import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
context.run_migrations()
