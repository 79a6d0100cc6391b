"""What a reader raises."""


class UnreadableError(Exception):
    """Each mistake names its place and its cause, in the reader's language."""

    def __init__(self, *mistakes: str) -> None:
        super().__init__(*mistakes)
        self.mistakes = list(mistakes)

    def __str__(self) -> str:
        return "\n".join(self.mistakes)
