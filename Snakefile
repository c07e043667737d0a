include: "workflow/Snakefile"


rule study:
    """Everything that the study allows. An included file cannot name the default target."""
    default_target: True
    input:
        rules.all.input,
