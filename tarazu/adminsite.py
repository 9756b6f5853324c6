from typing import Any

from django.contrib.admin import AdminSite, apps
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _


class Site(AdminSite):
    """Django's admin, as a read-only window for supervisors."""

    site_header = site_title = _("Tarazu records")
    index_template = "tarazu/admin_index.html"

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect(reverse("sign-in", query={"next": reverse("admin:index")}))


class Admin(apps.AdminConfig):
    default_site = "tarazu.adminsite.Site"
