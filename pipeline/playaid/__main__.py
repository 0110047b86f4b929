from playaid.cli import main

raise SystemExit(main())
