"""A file or folder cannot be read or parsed, so it was not checked.

The message gives the cause, such as a syntax error, a wrong encoding or a lack of permission. The other files
are still checked, and the exit status is 2. No comment, setting or baseline hides it: mend the file, or leave
it out with `--exclude`.
"""
