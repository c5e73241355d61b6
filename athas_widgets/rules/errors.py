"""The one error that users see."""


class AthasError(Exception):
    """Something was refused. The message says why, and nothing has changed."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        """The argument at fault, so that a page can put the message beside its control."""
