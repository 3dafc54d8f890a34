@echo off
rem ./check for Windows. Set PYTHON to choose a Python other than the launcher's.
setlocal
if not defined PYTHON set "PYTHON=python" & py -3 -c "" >nul 2>nul && set "PYTHON=py"
"%PYTHON%" "%~dp0scripts\tasks.py" check %*
