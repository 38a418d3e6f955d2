"""Made-up class lists in the platforms' formats."""

import csv

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (901),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",101,s1,alee,ASL 1,8.50,85.00
"Núñez, José",102,s2,jnunez,ASL 1,EX,
"김, 민지",103,s3,mkim,ASL 1,,
"Student, Test",199,,abc,ASL 1,,
"""
MOODLE = """"First name","Last name","ID number",Institution,"Email address","Quiz: One (Real)"
Ann,Lee,,,ann@example.org,-
José,Núñez,,,jose@example.org,7.00
민지,김,,,minji@example.org,-
"""
WORKSHEET = """Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Feedback comments"
"Participant 101","Ann Lee",ann@example.org,Submitted,,20.00,
"Participant 102","José Núñez",jose@example.org,Submitted,,20.00,
"Participant 103","김 민지",minji@example.org,"No submission",,20.00,
"""


def cells(content):
    return list(csv.reader(content.decode("utf-8-sig").splitlines()))
