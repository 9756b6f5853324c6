from django.urls import path

from lexicon_app.guidelines import views

urlpatterns = [
    path("lexicons/<slug:slug>/guidelines/", views.guidelines, name="guidelines"),
    path("lexicons/<slug:slug>/guidelines/edit/", views.edit_rule, name="edit-guideline"),
]
