"""Refusals that the caller can translate, since the rules know no language."""


def gettext_noop(text: str) -> str:
    """Mark a message for extraction, leaving its translation to whoever shows it."""
    return text


class RuleError(Exception):
    """A refusal and its cause. Show it with `gettext(error.template) % error.params`."""

    def __init__(self, template: str, /, **params: object) -> None:
        super().__init__(template)
        self.template = template
        self.params = params

    def __str__(self) -> str:
        return self.template % self.params


class DiceError(RuleError):
    """A formula, or a face of a real die, that is refused."""
