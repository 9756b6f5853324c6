from django.urls import path

from evaluation.english import views

urlpatterns = [path("evaluate/english-paper/", views.paper_table, name="paper-table")]
