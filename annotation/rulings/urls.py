from django.urls import path

from annotation.rulings import views

urlpatterns = [
    path("lexicons/<slug:slug>/rulings/", views.queue, name="rulings"),
    path("lexicons/<slug:slug>/rulings/<int:item_id>/", views.ruling, name="ruling"),
]
