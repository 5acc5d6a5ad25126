from movesmith._cli import main

main()
