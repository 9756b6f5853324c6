from django.urls import path

from annotation.home import views

urlpatterns = [
    path("", views.home, name="home"),
    path("lexicons/", views.lexicons, name="lexicons"),
]
