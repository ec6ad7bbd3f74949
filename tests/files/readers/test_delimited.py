"""Each quirk of real course files, in a few lines."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from svmgui.errors import UserError
from svmgui.files.readers import workbook as workbooks
from svmgui.files.readers.reading import read_content
from svmgui.files.tables.choice import guess_choice
from svmgui.files.tables.points import extract
from svmgui.files.tables.table import Table
from tests.files.sample_tables import matlab, points_in, workbook

X = [[1.5, 2], [2.5, 4], [0.25, -1], [3, 0.5]]
ROWS = "1.5,2,a\n2.5,4,b\n0.25,-1,a\n3,0.5,b\n"
HEADED = "u,v,kind\n" + ROWS
LIBSVM = "-1 1:1.5 2:2 \n+1 1:2.5 2:4\n-1 1:0.25 2:-1\n1.0 1:3 2:0.5"


def each_row(form):
    return "".join(form.format(*place, "ab"[at % 2], at + 1) + "\n" for at, place in enumerate(X))


SHEET = [["u", "v", "kind"], *([*place, "ab"[at % 2]] for at, place in enumerate(X))]
NAMED, UNNAMED = ("u", "v", "kind"), ("column 1", "column 2", "column 3")
SAME_POINTS = {
    "no header": (ROWS, UNNAMED),
    "CRLF, no last line end": (HEADED.strip().replace("\n", "\r\n"), NAMED),
    "bare CR": (HEADED.replace("\n", "\r"), NAMED),
    "a doubled tab": (ROWS.replace(",", "\t").replace("4\t", "4\t\t"), UNNAMED),
    "names with spaces": (
        "leg length  arm length  kind\n" + ROWS.replace(",", "  "),
        ("leg length", "arm length", "kind"),
    ),
    "a constant column": ("k,u,v,kind\n" + each_row("0.5,{0},{1},{2}"), NAMED),
    "tabs": (HEADED.replace(",", "\t"), NAMED),
    "padded commas": (HEADED.replace(",", " ,  "), NAMED),
    "runs of spaces": ("  " + HEADED.replace(",", "   "), NAMED),
    "decimal commas": (HEADED.replace(",", ";").replace(".", ","), NAMED),
    "quoted decimal commas": ('u,v,kind\n"1,5",2,a\n"2,5",4,b\n"0,25",-1,a\n3,"0,5",b\n', NAMED),
    "true minus signs": (HEADED.replace("-", "−"), NAMED),
    "UTF-16": (HEADED.encode("utf-16"), NAMED),
    "byte-order mark": (HEADED.encode("utf-8-sig"), NAMED),
    "title, comments and blanks": (
        'Study 7, spring\n\n# a 5" note\nu,v,kind\n\n' + ROWS + "# end\n,,\n",
        NAMED,
    ),
    "numpy's commented header": ("# u v kind\n" + ROWS.replace(",", " "), NAMED),
    "units row": ("u,v,kind\ncm,cm,\n" + ROWS, NAMED),
    "header ends in a comma": ("u,v,kind,\n" + ROWS, NAMED),
    "R's write.csv": ('"","u","v","kind"\n' + each_row('"{3}",{0},{1},"{2}"'), NAMED),
    "R's write.table": ('"u" "v" "kind"\n' + each_row('"{3}" {0} {1} "{2}"'), NAMED),
    "an ID, and the label second": (
        "User ID,diagnosis,u,v\n" + each_row("90{3},{2},{0},{1}"),
        ("u", "v", "diagnosis"),
    ),
    "a year last": ("kind,u,v,year\n" + each_row("{2},{0},{1},2007"), NAMED),
    "y as a coordinate": ("x,y,z\n" + ROWS, ("x", "y", "z")),
    "Orange": ("u\tv\tkind\nc\tc\td\n\t\tclass\n" + ROWS.replace(",", "\t"), NAMED),
    "a line of sizes": ("4,2,cat,dog\n" + ROWS.replace("a", "0").replace("b", "1"), UNNAMED),
    "a data frame's numbered header": ("0,1,2\n" + ROWS.replace("a", "0").replace("b", "1"), ("0", "1", "2")),
    "label first, in exponents": (
        each_row(" {2}  {0:e}  {1:e}").replace("a", "0.0e+00").replace("b", "6.0e+00"),
        ("column 2", "column 3", "column 1"),
    ),
    "LIBSVM": (LIBSVM, ("1", "2", "label")),
    "LIBSVM from 0": (LIBSVM.replace("1:", "0:").replace("2:", "1:"), ("0", "1", "label")),
    "ARFF": (
        "% c\n@RELATION r\n@attribute 'u' numeric\n@attribute v real\n@attribute kind {a,b}\n@DATA\n" + ROWS,
        NAMED,
    ),
    "KEEL": (
        "@relation r\n@attribute kind {a,b}\n@attribute u real[0,3]\n@attribute v real[-1,4]\n"
        "@inputs u, v\n@outputs kind\n@data\n\n" + each_row("{2}, {0}, {1}"),
        NAMED,
    ),
    "workbook": (workbook([["A title"], [], *SHEET]), NAMED),
    "workbook with notes first": (workbook([["Read me"]], SHEET), NAMED),
    "MATLAB": (matlab(X=X, y=np.array([[0], [1], [0], [1]], np.uint8)), ("X(:,1)", "X(:,2)", "y")),
    "MATLAB by columns": (matlab(X=np.transpose(X), y=[-1, 1, -1, 1]), ("X(:,1)", "X(:,2)", "y")),
}


@pytest.mark.parametrize("kind", SAME_POINTS)
def test_every_spelling_gives_the_same_points(kind):
    data, names = SAME_POINTS[kind]
    points = points_in(data)
    assert (points.document.X.tolist(), points.document.y.tolist(), points.skipped) == (X, [-1, 1, -1, 1], ())
    assert (*points.features, points.label) == names


def test_text_in_a_windows_code_page():
    text = "Größe;Länge;Güte\n1,5;2;süß\n2,5;4;würzig\n1;1;süß\n3;2;würzig\n"
    assert points_in(text.encode("cp1252")).classes == {"süß": 2, "würzig": 2}


@pytest.mark.parametrize("cell", ['"1,200.5"', '"1.200,5"', "1 200.5", '"$1,200.50"'])
def test_grouped_digits(cell):
    assert points_in(f"u,v,kind\n{cell},1,a\n2,3,b\n").document.X[0, 0] == 1200.5


@pytest.mark.parametrize("cell", ["1.5-", "(1.5)", "－１．５"])
def test_other_ways_to_write_a_negative_number(cell):
    assert points_in(f"u,v,kind\n{cell},1,a\n2,3,b\n").document.X[0, 0] == -1.5


@pytest.mark.parametrize("spelling", ["YES", "yes.", "ｙｅｓ", "y es"])
def test_another_spelling_of_a_label_joins_it_with_a_note(spelling):
    points = points_in(f"u,v,kind\n1,1,yes\n1,2,yes\n2,3,no\n2,4,{spelling}\n")
    assert points.classes == {"no": 1, "yes": 3} and "was read as 'yes'" in points.remarks
    assert points_in(ROWS.replace("b", "A")).classes == {"A": 2, "a": 2}


def test_a_first_row_that_only_begins_like_a_numbered_header_is_data():
    assert points_in("0,1,1\n1.5,0,-1\n2.5,1,-1\n").document.y.tolist() == [1, -1, -1]


def test_a_dash_is_a_class_beside_a_plus_and_else_missing():
    assert points_in(ROWS.replace("a", "+").replace("b", "-")).classes == {"+": 2, "-": 2}
    assert points_in(ROWS + "1,1,-\n").skipped == (5,)


def test_libsvm_zeros_are_left_out_and_of_three_classes_the_first_is_positive():
    points = points_in("1 1:0.2 2:0.1\n2 2:0.5\n3 1:0.7\n")
    assert (points.document.X.tolist(), points.document.y.tolist()) == (
        [[0.2, 0.1], [0, 0.5], [0.7, 0]],
        [1, -1, -1],
    )


@pytest.mark.parametrize(
    "bad", ["NA,2,a", "1,,a", "1,2,", "1,two,a", "1,2", "1,2,3,a", "inf,1,a", "#N/A,1,a"]
)
@pytest.mark.parametrize("line", [2, 4])
def test_a_row_that_cannot_be_used_is_reported_by_line(bad, line):
    lines = HEADED.split("\n")
    points = points_in("\n".join([*lines[: line - 1], bad, *lines[line - 1 :]]))
    assert (points.document.X.tolist(), points.skipped) == (X, (line,))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"Dear all,\nthe lecture is cancelled.\n", "no table"),
        (b"u,v,kind\n", "no table"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "a picture"),
        (HEADED + "4.5,1", "cut off: line 6"),
        (HEADED + '4.5,1,"a', "cut off"),
        ("1,2,setosa\n2,3,virginica\n3,4,virg", "cut off: line 3"),
        (LIBSVM[:-3], "line 4 is cut off"),
        ("1 " + " ".join(f"{at}:1" for at in range(1, 60_002)), "limit of 60,000 columns"),
        ("@relation r\n@attribute u real\n", "cut off"),
        (workbook(SHEET)[:900], "cut off"),
        (matlab(X=X, y=[0, 1, 0, 1])[:200], "cut off"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(ValueError, match=cause):
        points_in(data)


def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_UNPACKED_BYTES", 2**20)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(2**21))
    with pytest.raises(ValueError, match="unpacks to more than the limit of 1 MB"):
        read_content(file.getvalue())


def test_a_stray_cell_far_away_is_refused_before_the_sheet_is_read():
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = 1, 2
    book.save(file := io.BytesIO())
    with pytest.raises(ValueError, match="limit"):
        read_content(file.getvalue())


def gives_points_or_our_own_error(data):
    try:
        if isinstance(table := read_content(data), Table):
            assert np.isfinite(extract(table, guess_choice(table)).document.X).all()
    except ValueError as error:
        assert error.__traceback__ and type(error) is UserError
        deepest = error.__traceback__
        while deepest.tb_next:
            deepest = deepest.tb_next
        assert "svmgui" in deepest.tb_frame.f_code.co_filename
        assert "zip()" not in str(error)


PIECES = [*',;\t \n\n\r"#%{}:.-01', "1.5", "a", "NA", "class", "@data", "@attribute a real", "1e999", "é"]


@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda p: "".join(p).encode())
)
def test_any_bytes(data):
    gives_points_or_our_own_error(data)


@given(st.sampled_from(list(SAME_POINTS)), st.floats(0, 1), st.integers(0, 12), st.binary(max_size=3))
def test_any_damage_to_a_good_file(kind, where, length, patch):
    data = SAME_POINTS[kind][0]
    data = data.encode() if isinstance(data, str) else data
    at = int(where * len(data))
    gives_points_or_our_own_error(data[:at] + patch + data[at + length :])
