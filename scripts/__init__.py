"""The steps that project.yml runs, in the project's directory."""
