from django.urls import path

from lexicon_app.guidelines import views as guidelines
from lexicon_app.jobs import views as jobs
from lexicon_app.jobs.api import JobView
from lexicon_app.lexicons import views as lexicons
from lexicon_app.people import supervisor_views as people
from lexicon_app.people import views as account

urlpatterns = [
    path("sign-in/", account.sign_in_page, name="sign-in"),
    path("sign-out/", account.sign_out, name="sign-out"),
    path("resume/<key>/", account.resume, name="resume"),
    path("welcome/<token>/", account.welcome, name="welcome"),
    path("password/<uidb64>/<token>/", account.set_password, name="set-password"),
    path("account/", account.account, name="account"),
    path("account/password/", account.change_password, name="change-password"),
    path("account/tokens/", account.new_token, name="new-token"),
    path("account/tokens/<int:token_id>/revoke/", account.revoke_token, name="revoke-token"),
    path("people/", people.people, name="people"),
    path("people/<int:person_id>/", people.person, name="person"),
    path("people/<int:person_id>/link/", people.new_link, name="new-password-link"),
    path("people/<int:person_id>/remove/", people.remove, name="remove-person"),
    path("people/<int:person_id>/restore/", people.restore, name="restore-person"),
    path("jobs/", jobs.jobs, name="jobs"),
    path("jobs/<int:job_id>/", jobs.job, name="job"),
    path("jobs/<int:job_id>/cancel/", jobs.cancel, name="cancel-job"),
    path("jobs/<int:job_id>/retry/", jobs.retry, name="retry-job"),
    path("api/v1/jobs/<int:job_id>/", JobView.as_view(), name="api-job"),
    path("new-lexicon/", lexicons.new_lexicon, name="new-lexicon"),
    path("lexicons/<slug:slug>/settings/", lexicons.lexicon_settings, name="lexicon-settings"),
    path("lexicons/<slug:slug>/guidelines/", guidelines.guidelines, name="guidelines"),
    path("lexicons/<slug:slug>/guidelines/edit/", guidelines.edit_guideline, name="edit-guideline"),
]
