"""What the web server does apart from any page. Nothing here draws a Streamlit element."""
