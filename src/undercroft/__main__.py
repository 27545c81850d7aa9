from undercroft.cli.main import main

main()
