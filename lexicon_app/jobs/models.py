from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Job(models.Model):
    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        RUNNING = "running", _("Running")
        DONE = "done", _("Done")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    title = models.TextField()
    kind = models.CharField(max_length=200)  # a key of `JOB_KINDS`
    arguments = models.JSONField()
    uploads = models.JSONField(default=list)  # the ids of the stored files among the arguments
    leads_to = models.TextField(blank=True)  # for work whose result has no page of its own
    page = models.TextField(blank=True)  # the path of the page where it was started
    form = models.JSONField(null=True)  # the `url` and `fields` of the form that started it
    task_id = models.UUIDField(null=True)  # its place in the queue
    by = models.ForeignKey("User", models.PROTECT, related_name="+")
    state = models.CharField(max_length=9, choices=State, default=State.WAITING, db_index=True)
    done = models.FloatField(default=0)
    message = models.TextField(blank=True)  # the present step, or why it failed
    result_url = models.TextField(blank=True)
    stop_asked = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    alive_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("job", args=[self.pk])

    @property
    def is_over(self) -> bool:
        return self.state not in (self.State.WAITING, self.State.RUNNING)
