"""From a download to submissions. Each person has one, and each file is used or accounted for.

folders      the files in a folder or a zip file, each read only when it is wanted
exports      the names that learning platforms give to what students hand in
sources      a student's code as text, from a file in any usual encoding or from a notebook
finding      whose files are whose: by `attempts` on a platform, and by `layouts` in plain folders
shares       what one person handed in
submissions  those files as they are read, and which of them to run
roster       who should have handed something in
"""
