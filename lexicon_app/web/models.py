from django.db import models


class SentForm(models.Model):
    """A form that arrived in the last minutes, and the response that a repeat of it gets."""

    digest = models.CharField(max_length=64, primary_key=True)  # of all that was sent
    page = models.CharField(max_length=64)  # the same for all forms of one loaded page
    sent_at = models.DateTimeField(auto_now_add=True)
    status = models.PositiveSmallIntegerField(null=True)  # None while the view works
    headers = models.JSONField(default=dict)
    cookies = models.JSONField(default=list)
    content = models.BinaryField(default=b"")

    def __str__(self) -> str:
        return self.digest
