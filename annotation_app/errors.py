"""Refusals whose message is meant for the user, whichever interface they came through."""


class Refusal(Exception):
    """The input or the request cannot be accepted as it is."""

    status = 400
    code = "invalid"


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class NotFound(Refusal):
    status = 404
    code = "not_found"


class Conflict(Refusal):
    status = 409
    code = "conflict"


class TooLarge(Refusal):
    status = 413
    code = "too_large"
