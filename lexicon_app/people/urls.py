from django.urls import path

from lexicon_app.people import views

urlpatterns = [
    path("sign-in/", views.sign_in_page, name="sign-in"),
    path("sign-out/", views.sign_out, name="sign-out"),
    path("resume/<key>/", views.resume, name="resume"),
    path("welcome/<token>/", views.welcome, name="welcome"),
    path("password/<uidb64>/<token>/", views.set_password, name="set-password"),
    path("account/", views.account, name="account"),
    path("account/password/", views.change_password, name="change-password"),
    path("account/tokens/", views.new_token, name="new-token"),
    path("account/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
]
