@echo off
rem ./check for Windows. Set PYTHON to choose a Python other than the launcher's.
setlocal
py -3 -c "" >nul 2>nul
if not errorlevel 1 if not defined PYTHON set "PYTHON=py"
if not defined PYTHON set "PYTHON=python"
"%PYTHON%" "%~dp0scripts\tasks.py" check %*
