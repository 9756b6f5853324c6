from django.http import HttpResponse
from django.template import Context, Template
from django.test import RequestFactory

from intake.imports.store import store_import
from lexicon_app.jobs.services import start_job
from lexicon_app.web.downloads import send_download
from tarazu_core.formats.candidates import Candidate

PAGE = """{% downloads "Scores" of=owner %}<table>
  <caption>Made up.<span class="page-only"> Choose a <span>number</span> now.</span></caption>
  <thead>
    <tr><th rowspan="2">Word</th><th colspan="2">Figures</th><td></td></tr>
    <tr><th>Uses</th><th>κ</th><td></td></tr>
  </thead>
  <tbody>{% for word in words %}
    <tr><th>{{ word }}</th><td class="number"><b>1,200</b></td><td>{{ -2|score }}</td>
    <td><svg><text>0%</text></svg></td></tr>
  {% endfor %}</tbody>
</table>{% enddownloads %}"""


def get(download, *words):
    def view(request):
        context = {"request": request, "words": words, "owner": "R&D 1.0"}
        return HttpResponse(Template(PAGE).render(Context(context)))

    return send_download(view)(RequestFactory().get("/here/", {"a": 1, "download": download}))


def test_a_spreadsheet_gets_figures_as_numbers_and_words_as_text():
    response = get("scores.csv", "=1+1", "+1", '<td>"a"')
    assert response["Content-Disposition"] == 'attachment; filename="rd-1-0-scores.csv"'
    assert response.getvalue().decode("utf-8-sig").splitlines() == [
        "Word,Figures: Uses,Figures: κ",
        "'=1+1,1200,-2",
        "'+1,1200,-2",
        '"<td>""a""",1200,-2',
    ]


def test_a_paper_gets_words_as_text():
    lines = get("scores.tex", r"\input{x}_50% & $#", "[*]~^--").getvalue().decode().splitlines()
    assert lines[1] == r"\caption{Scores: R\&D 1.0. Made up.}"
    assert lines[3:-3] == [
        r"\begin{tabular}{lrr}",
        r"\hline",
        r"Word & \multicolumn{2}{c}{Figures} \\",
        r" & Uses & $\kappa$ \\",
        r"\hline",
        r"\textbackslash{}input\{x\}\_50\% \& \$\# & \textbf{1,200} & $-$2 \\",
        r"{[}{*}{]}\textasciitilde{}\textasciicircum{}-{}- & \textbf{1,200} & $-$2 \\",
    ]


def test_a_long_table_in_another_script_goes_over_pages_and_names_its_compiler():
    latex = get("scores.tex", *["اچھا"] * 40).getvalue().decode()
    assert latex.startswith("% Compile with XeLaTeX")
    assert (latex.count("اچھا"), latex.count("Uses"), latex.count(r"\end{table}")) == (40, 2, 2)


def test_the_links_keep_the_pages_query_and_an_unknown_table_gives_the_page():
    page = get("other.csv", "word").text
    assert 'href="/here/?a=1&amp;download=scores.tex"' in page
    assert 'data-svg="rd-1-0-scores.svg"' in page


def test_the_lists_of_people_jobs_and_imports_download(lexicon, supervisor, client_of):
    store_import(lexicon, [Candidate("اچھا")], by=supervisor, name="words.csv", kind="file")
    start_job(print, title="Counting", by=supervisor)
    client = client_of(supervisor)
    for url, start in {
        "/people/?download=people.csv": "supervisor,Supervisor,",
        "/jobs/?download=jobs.csv": "Counting,",
        "/lexicons/urdu/import/?download=added-so-far.csv": "words.csv,",
    }.items():
        assert client.get(url).getvalue().decode().splitlines()[1].startswith(start)
