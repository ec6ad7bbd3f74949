"""The one error whose message is meant for the user."""


class UserError(ValueError):
    """Bad input, with a message that names the cause in the user's terms.

    Only this is caught and shown as a message. Any other exception is a fault of the program, and is
    reported as one, with its traceback.
    """
