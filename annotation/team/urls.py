from django.urls import path

from annotation.team import views

urlpatterns = [
    path("people/", views.people, name="people"),
    path("people/<int:person_id>/", views.person, name="person"),
    path("people/<int:person_id>/remove/", views.remove, name="remove-person"),
    path("people/<int:person_id>/restore/", views.restore, name="restore-person"),
]
